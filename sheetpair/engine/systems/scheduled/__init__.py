"""What round robins and the systems played in groups share."""
