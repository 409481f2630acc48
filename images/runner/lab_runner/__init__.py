"""Runs learner code in a sandbox and reports what happened. It decides no verdict."""
