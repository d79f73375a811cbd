"""Checks what docs/certificate-format.md specifies. It shares only the rules with the search."""
