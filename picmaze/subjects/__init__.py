"""Ready pictures: their names and topics, the stories they tell, and how to draw them."""
