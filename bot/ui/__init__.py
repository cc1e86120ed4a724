"""What players see: screens, pictures, wording, and their delivery to Discord."""
