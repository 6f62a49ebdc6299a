NOT EXISTS {
  (it)<-[filed:ABOUT|WAS_ABOUT]-(claim)
  WHERE {{open(filed)}} AND {{believed(claim)}} AND {{particle_in_view(claim)}}
}
