"""Writing scenario files: the editor's document, new files, and help for a text editor."""
