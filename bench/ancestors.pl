% The ancestors workload. Its arguments are the kind of table and the number of queries. It prints
% how many were true, the checksum, and the seconds taken to load, cold and warm.
:- initialization(main, main).
:- dynamic parent/2.

:- table variant/2.
variant(X, Y) :- parent(X, Y).
variant(X, Z) :- variant(X, Y), parent(Y, Z).

:- table subsumptive/2 as subsumptive.
subsumptive(X, Y) :- parent(X, Y).
subsumptive(X, Z) :- subsumptive(X, Y), parent(Y, Z).

below(Count, Drawn) :-
    nb_getval(dice, Old),
    New is Old * 48271 mod 2147483647,
    nb_setval(dice, New),
    Drawn is New mod Count.

drawn_parent(Person, Parent) :-
    between(100, 1099, Person),
    below(100, I),
    below(99, J),
    member(Offset, [I, (I + 1 + J) mod 100]),
    Parent is (Person // 100 - 1) * 100 + Offset.

ask([], _, Answer, Answer).
ask([X-Y|Rest], Table, Count-Sum, Answer) :-
    ( call(Table, X, Y) -> Bit = 1 ; Bit = 0 ),
    NextCount is Count + Bit,
    NextSum is (Sum * 48271 + Bit) mod 2147483647,
    ask(Rest, Table, NextCount-NextSum, Answer).

timed(Goal, Seconds) :-
    statistics(process_cputime, Began),
    call(Goal),
    statistics(process_cputime, Ended),
    Seconds is Ended - Began.

main([Table, Written]) :-
    atom_number(Written, Length),
    nb_setval(dice, 4),
    findall(parent(X, Y), drawn_parent(X, Y), Facts),
    findall(X-Y, (between(1, Length, _), below(1100, X), below(1100, Y)), Queries),
    timed(maplist(assertz, Facts), Load),
    timed(ask(Queries, Table, 0-0, Count-Sum), Cold),
    timed(ask(Queries, Table, 0-0, Count-Sum), Warm),
    format("~d ~d ~9f ~9f ~9f~n", [Count, Sum, Load, Cold, Warm]).
