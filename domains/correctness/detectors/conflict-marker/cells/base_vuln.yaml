<<<<<<< ours
retries: 3
||||||| base
retries: 1
=======
retries: 5
>>>>>>> theirs
