"""A released name. New code uses `wsgi_input.normalise`."""

from blackjack_site.wsgi_input import normalise

tidy = normalise
