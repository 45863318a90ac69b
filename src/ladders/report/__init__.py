"""The summary and the pages of the boards, worded by the templates."""
