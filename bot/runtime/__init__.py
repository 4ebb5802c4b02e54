"""What all of the running bot shares: settings, logs, metrics and worker processes."""
