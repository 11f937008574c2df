"""The built-in scenarios and studies, shipped as `labsim.scenarios`."""
