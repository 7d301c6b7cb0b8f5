"""Put files into the gallery of an Android phone, over adb."""
