"""The whole product on simulated time: a bot, its public listener, a laptop, and seeded people.

Start at `trial.py`. A feature joins with a function in `happenings/`, and a promise with a class in `laws/`.
"""
