"""What any program needs: errors, files, folders, messages and signals. Nothing about mazes."""
