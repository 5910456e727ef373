"""Runs Alembic on the connection and in the transaction that `open_database` holds."""

from alembic import context

from bot.store.schema import metadata

context.configure(context.config.attributes["connection"], target_metadata=metadata, render_as_batch=True)
context.run_migrations()
