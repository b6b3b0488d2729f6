"""Views: results in, exhibits out. They draw nothing, so pages, lessons and the report can all use them."""
