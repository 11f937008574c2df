"""Long checks run small under `make test`, and at full size under `make test-full`."""

import os


def size(small, full):
    return full if os.getenv("LABSIM_FULL") == "1" else small
