"""What a director does: an Event in, an Event and messages out."""
