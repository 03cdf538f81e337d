"""Reading the files that people bring, and writing the ones that they take away."""
