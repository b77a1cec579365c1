"""`.tiltyard` files as bytes and shapes. What their entries mean is checked in `tiltyard.services.sharing`."""
