"""Before the first round: a campaign's company, deployment, and putting fighters on the field."""
