"""Hides a slow package from pytest, nbgrader and JupyterHub, as genmodels/__main__.py does."""

raise ImportError("The tests do without rfc3987_syntax.")
