"""A group's own spreadsheets: `tabs` reads the cells, `reading` makes nights of them."""
