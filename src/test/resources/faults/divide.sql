select 1 / :divisor;
