"""Tables as things to hand out: self-contained HTML pages and whole workbooks."""
