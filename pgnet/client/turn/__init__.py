"""Making a turn: drafts, plans, prices and warnings. All but `turns` need only a position."""
