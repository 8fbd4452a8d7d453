"""Sending to Discord: replies, channel posts and pins, within its limits."""
