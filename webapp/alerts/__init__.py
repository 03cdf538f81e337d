"""Alerts away from the page, by Web Push and by webhook. docs/alerts.md describes them."""
