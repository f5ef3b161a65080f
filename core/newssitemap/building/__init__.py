"""One way through: select, describe, plan, render, publish, and say what happened."""
