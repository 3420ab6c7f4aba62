<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="tiles.png" width="64" height="32"/>
 <tile id="0" type="Wall"/>
 <tile id="1">
  <properties>
   <property name="one_way" type="bool" value="true"/>
   <property name="sound" value="creak"/>
  </properties>
  <objectgroup>
   <object id="1" x="0" y="0" width="16" height="4"/>
  </objectgroup>
 </tile>
 <tile id="2">
  <objectgroup>
   <object id="1" x="0" y="16"><polygon points="0,0 16,0 16,-8"/></object>
  </objectgroup>
 </tile>
 <tile id="3">
  <properties>
   <property name="cost" type="int" value="5"/>
  </properties>
  <animation>
   <frame tileid="3" duration="100"/>
   <frame tileid="4" duration="250"/>
  </animation>
 </tile>
 <tile id="5" type="Chest">
  <properties>
   <property name="gold" type="int" value="1"/>
  </properties>
  <objectgroup>
   <object id="1" x="0" y="8" width="12" height="8"/>
  </objectgroup>
 </tile>
</tileset>
