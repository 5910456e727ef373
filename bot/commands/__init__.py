"""What happens. A command is a plain function: a `Context` and its arguments in, a reply out.

It decides who may do what, and never sends anything. Both front ends call the same functions.
"""
