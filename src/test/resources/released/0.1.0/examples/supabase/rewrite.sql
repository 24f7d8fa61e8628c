-- As a subquery, auth.uid() is evaluated once for the statement instead of twice for each row.
alter policy "Senders and recipients read a message" on public.messages
    using ((select auth.uid()) = sender or (select auth.uid()) = any (recipients));
