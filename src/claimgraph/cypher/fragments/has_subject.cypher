EXISTS { (it)-[filed:ABOUT|WAS_ABOUT]->() WHERE {{open(filed)}} }
