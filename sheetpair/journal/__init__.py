"""What has changed in an event: snapshots, their history, damage and merging."""
