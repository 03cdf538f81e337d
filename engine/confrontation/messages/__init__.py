"""The named messages that the model and the rules speak in. Their ids are stored, so they must not change."""
