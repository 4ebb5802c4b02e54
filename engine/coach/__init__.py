"""What a player could have worked out by the vote, from their own seat."""
