"""Read-only views of a campaign, each made for one seat."""
