"""The windows. They call the services, and hold no rule."""
