"""Statistical methods: arrays in, numbers out, with no game and no run."""
