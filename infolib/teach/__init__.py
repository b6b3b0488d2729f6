"""What turns results into teaching: exhibits, the workspace, lessons, practice and the report."""
