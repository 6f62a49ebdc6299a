EXISTS { (it)-[seen:NAMED|WAS_NAMED]->() WHERE {{stamp_in_view(seen)}} }
