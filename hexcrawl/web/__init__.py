"""The page in the browser. It holds no travel rule: it reads a request, calls the library and answers."""
