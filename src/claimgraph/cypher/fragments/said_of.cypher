// The wording of each subject that the claim is said of. A triple needs exactly one.
[(it)-[filed:ABOUT {role: 'subject'}]->() | filed.mention]
