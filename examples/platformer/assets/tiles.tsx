<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="tiles.png" width="128" height="32"/>
 <tile id="0" type="Wall"/>
 <tile id="1" type="Wall"/>
 <tile id="2" type="Wall"/>
 <tile id="3">
  <properties>
   <property name="oneWay" type="bool" value="true"/>
  </properties>
  <objectgroup draworder="index" id="2">
   <object id="1" x="0" y="0" width="16" height="5"/>
  </objectgroup>
 </tile>
 <tile id="4" type="Hazard">
  <objectgroup draworder="index" id="2">
   <object id="1" x="1" y="10" width="14" height="6"/>
  </objectgroup>
 </tile>
 <tile id="5">
  <animation>
   <frame tileid="5" duration="200"/>
   <frame tileid="6" duration="200"/>
   <frame tileid="7" duration="200"/>
  </animation>
 </tile>
 <tile id="8" type="Hazard"/>
 <tile id="10">
  <animation>
   <frame tileid="10" duration="400"/>
   <frame tileid="11" duration="100"/>
   <frame tileid="12" duration="100"/>
   <frame tileid="11" duration="100"/>
  </animation>
 </tile>
 <tile id="13">
  <animation>
   <frame tileid="13" duration="250"/>
   <frame tileid="14" duration="250"/>
  </animation>
 </tile>
 <tile id="15">
  <objectgroup draworder="index" id="2">
   <object id="1" x="4" y="2" width="8" height="14"/>
  </objectgroup>
 </tile>
</tileset>
