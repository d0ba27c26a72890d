"""The GTK 3 apps of the tasks that no real app suits."""
