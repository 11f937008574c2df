"""Monte Carlo strategy analysis for board games."""

from labsim._loader import select_engine

select_engine()
