"""What every reply is made of: text with structure, buttons, forms and refusals."""
