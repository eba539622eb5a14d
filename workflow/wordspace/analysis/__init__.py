"""Answers about vectors that exist: whether two spaces differ, and how some words lie."""
