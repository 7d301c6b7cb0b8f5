"""Any picture file to pixels."""
