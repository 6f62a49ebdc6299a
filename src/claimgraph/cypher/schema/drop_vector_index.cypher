DROP INDEX particle_embedding IF EXISTS
