"""What every move goes through: locks, replies, the outbox and timers."""
