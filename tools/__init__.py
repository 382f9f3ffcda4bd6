"""Scripts that build what is committed in workbooks/ and the generated pages of docs/."""
