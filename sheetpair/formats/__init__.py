"""Files that other people and programs write and read, one module for each format."""
