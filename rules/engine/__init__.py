"""Playing a move: the referee checks and applies it, and the stack runs its steps."""
