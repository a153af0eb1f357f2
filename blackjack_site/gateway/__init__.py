"""An ASGI-to-WSGI adapter for each worker, so that no client stalls the others.

All waiting for a client happens on the event loop, where it holds no thread. Django gets only
whole requests, on a few threads for play and one for heavy work. Django's own ASGI handler won't
do: it starts a thread for every request, and stores a body of any size before it looks at it.
"""
