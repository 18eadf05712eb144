"""A sentence for each kind of event, by subject."""
