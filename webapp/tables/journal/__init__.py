"""The journal: who reads which page, its links, its parts for the GM, its versions, and merging two edits."""
