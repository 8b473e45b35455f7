"""Resources, from the constructor to the monitor's answer."""
